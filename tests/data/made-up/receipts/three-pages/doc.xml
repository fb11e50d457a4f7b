<?xml version="1.0" encoding="UTF-8"?>
<alto xmlns="http://www.loc.gov/standards/alto/ns-v3#" xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://www.loc.gov/standards/alto/ns-v3# http://www.loc.gov/alto/v3/alto-3-0.xsd">
	<Description>
		<MeasurementUnit>pixel</MeasurementUnit>
		<sourceImageInformation>
			<fileName>doc.tif</fileName>
		</sourceImageInformation>
		<OCRProcessing ID="OCR_0">
			<ocrProcessingStep>
				<processingSoftware>
					<softwareName>tesseract 5.3.0</softwareName>
				</processingSoftware>
			</ocrProcessingStep>
		</OCRProcessing>
	</Description>
	<Layout>
		<Page WIDTH="380" HEIGHT="380" PHYSICAL_IMG_NR="0" ID="page_0">
			<PrintSpace HPOS="0" VPOS="0" WIDTH="380" HEIGHT="380">
				<ComposedBlock ID="cblock_0" HPOS="24" VPOS="22" WIDTH="188" HEIGHT="322">
					<TextBlock ID="block_0" HPOS="24" VPOS="22" WIDTH="107" HEIGHT="16">
						<TextLine ID="line_0" HPOS="24" VPOS="22" WIDTH="107" HEIGHT="16">
							<String ID="string_0" HPOS="20" VPOS="18" WIDTH="54" HEIGHT="24" WC="0.91" CONTENT="Corner"/><SP WIDTH="8" VPOS="18" HPOS="74"/>
							<String ID="string_1" HPOS="82" VPOS="18" WIDTH="52" HEIGHT="24" WC="0.96" CONTENT="Bakery"/>
						</TextLine>
					</TextBlock>
					<TextBlock ID="block_1" HPOS="25" VPOS="56" WIDTH="90" HEIGHT="13">
						<TextLine ID="line_1" HPOS="25" VPOS="56" WIDTH="90" HEIGHT="13">
							<String ID="string_2" HPOS="25" VPOS="56" WIDTH="16" HEIGHT="13" WC="0.94" CONTENT="32"/><SP WIDTH="5" VPOS="56" HPOS="41"/>
							<String ID="string_3" HPOS="46" VPOS="52" WIDTH="30" HEIGHT="26" WC="0.94" CONTENT="Mill"/><SP WIDTH="5" VPOS="52" HPOS="76"/>
							<String ID="string_4" HPOS="81" VPOS="52" WIDTH="34" HEIGHT="26" WC="0.90" CONTENT="Lane"/>
						</TextLine>
					</TextBlock>
					<TextBlock ID="block_2" HPOS="24" VPOS="90" WIDTH="167" HEIGHT="14">
						<TextLine ID="line_2" HPOS="24" VPOS="90" WIDTH="167" HEIGHT="14">
							<String ID="string_5" HPOS="20" VPOS="86" WIDTH="37" HEIGHT="26" WC="0.96" CONTENT="Date"/><SP WIDTH="8" VPOS="86" HPOS="57"/>
							<String ID="string_6" HPOS="65" VPOS="86" WIDTH="81" HEIGHT="26" WC="0.92" CONTENT="03/09/2024"/><SP WIDTH="10" VPOS="86" HPOS="146"/>
							<String ID="string_7" HPOS="156" VPOS="90" WIDTH="21" HEIGHT="13" WC="0.68" CONTENT="Til"/><SP WIDTH="6" VPOS="90" HPOS="177"/>
							<String ID="string_8" HPOS="183" VPOS="90" WIDTH="8" HEIGHT="12" WC="0.94" CONTENT="7"/>
						</TextLine>
					</TextBlock>
					<TextBlock ID="block_3" HPOS="25" VPOS="124" WIDTH="148" HEIGHT="15">
						<TextLine ID="line_3" HPOS="25" VPOS="124" WIDTH="148" HEIGHT="15">
							<String ID="string_9" HPOS="25" VPOS="124" WIDTH="8" HEIGHT="13" WC="0.82" CONTENT="3"/><SP WIDTH="6" VPOS="124" HPOS="33"/>
							<String ID="string_10" HPOS="39" VPOS="127" WIDTH="7" HEIGHT="10" WC="0.82" CONTENT="x"/><SP WIDTH="6" VPOS="127" HPOS="46"/>
							<String ID="string_11" HPOS="52" VPOS="124" WIDTH="32" HEIGHT="13" WC="0.93" CONTENT="Dish"/><SP WIDTH="6" VPOS="124" HPOS="84"/>
							<String ID="string_12" HPOS="90" VPOS="127" WIDTH="35" HEIGHT="12" WC="0.96" CONTENT="soap"/><SP WIDTH="7" VPOS="127" HPOS="125"/>
							<String ID="string_13" HPOS="132" VPOS="124" WIDTH="41" HEIGHT="13" WC="0.95" CONTENT="12.73"/>
						</TextLine>
					</TextBlock>
					<TextBlock ID="block_4" HPOS="25" VPOS="158" WIDTH="167" HEIGHT="50">
						<TextLine ID="line_4" HPOS="26" VPOS="158" WIDTH="166" HEIGHT="13">
							<String ID="string_14" HPOS="26" VPOS="158" WIDTH="20" HEIGHT="13" WC="0.86" CONTENT="1x"/><SP WIDTH="7" VPOS="158" HPOS="46"/>
							<String ID="string_15" HPOS="53" VPOS="154" WIDTH="35" HEIGHT="27" WC="0.96" CONTENT="Hand"/><SP WIDTH="8" VPOS="154" HPOS="88"/>
							<String ID="string_16" HPOS="96" VPOS="154" WIDTH="43" HEIGHT="27" WC="0.94" CONTENT="cream"/><SP WIDTH="11" VPOS="154" HPOS="139"/>
							<String ID="string_17" HPOS="150" VPOS="158" WIDTH="42" HEIGHT="13" WC="0.94" CONTENT="11.19"/>
						</TextLine>
						<TextLine ID="line_5" HPOS="25" VPOS="192" WIDTH="141" HEIGHT="16">
							<String ID="string_18" HPOS="25" VPOS="192" WIDTH="21" HEIGHT="13" WC="0.69" CONTENT="2x"/><SP WIDTH="7" VPOS="192" HPOS="46"/>
							<String ID="string_19" HPOS="53" VPOS="181" WIDTH="24" HEIGHT="32" WC="0.95" CONTENT="Rye"/><SP WIDTH="8" VPOS="181" HPOS="77"/>
							<String ID="string_20" HPOS="85" VPOS="181" WIDTH="40" HEIGHT="32" WC="0.96" CONTENT="bread"/><SP WIDTH="10" VPOS="181" HPOS="125"/>
							<String ID="string_21" HPOS="135" VPOS="192" WIDTH="31" HEIGHT="13" WC="0.92" CONTENT="1.56"/>
						</TextLine>
					</TextBlock>
					<TextBlock ID="block_5" HPOS="26" VPOS="226" WIDTH="128" HEIGHT="13">
						<TextLine ID="line_6" HPOS="26" VPOS="226" WIDTH="128" HEIGHT="13">
							<String ID="string_22" HPOS="26" VPOS="226" WIDTH="6" HEIGHT="13" WC="0.75" CONTENT="1"/><SP WIDTH="7" VPOS="226" HPOS="32"/>
							<String ID="string_23" HPOS="39" VPOS="230" WIDTH="7" HEIGHT="9" WC="0.75" CONTENT="x"/><SP WIDTH="6" VPOS="230" HPOS="46"/>
							<String ID="string_24" HPOS="52" VPOS="222" WIDTH="25" HEIGHT="26" WC="0.95" CONTENT="Oat"/><SP WIDTH="7" VPOS="222" HPOS="77"/>
							<String ID="string_25" HPOS="84" VPOS="222" WIDTH="32" HEIGHT="26" WC="0.92" CONTENT="milk"/><SP WIDTH="5" VPOS="222" HPOS="116"/>
							<String ID="string_26" HPOS="121" VPOS="222" WIDTH="36" HEIGHT="26" WC="0.95" CONTENT="9.68"/>
						</TextLine>
					</TextBlock>
					<TextBlock ID="block_6" HPOS="24" VPOS="260" WIDTH="145" HEIGHT="47">
						<TextLine ID="line_7" HPOS="24" VPOS="260" WIDTH="145" HEIGHT="13">
							<String ID="string_27" HPOS="24" VPOS="260" WIDTH="22" HEIGHT="12" WC="0.77" CONTENT="4x"/><SP WIDTH="6" VPOS="260" HPOS="46"/>
							<String ID="string_28" HPOS="52" VPOS="260" WIDTH="117" HEIGHT="13" WC="0.96" CONTENT="Brown"/><SP WIDTH="-67" VPOS="260" HPOS="169"/>
							<String ID="string_29" HPOS="102" VPOS="256" WIDTH="29" HEIGHT="26" WC="0.94" CONTENT="rice"/><SP WIDTH="8" VPOS="256" HPOS="131"/>
							<String ID="string_30" HPOS="139" VPOS="260" WIDTH="30" HEIGHT="13" WC="0.94" CONTENT="2.23"/>
						</TextLine>
						<TextLine ID="line_8" HPOS="24" VPOS="294" WIDTH="96" HEIGHT="13">
							<String ID="string_31" HPOS="24" VPOS="294" WIDTH="47" HEIGHT="13" WC="0.96" CONTENT="TOTAL"/><SP WIDTH="6" VPOS="294" HPOS="71"/>
							<String ID="string_32" HPOS="77" VPOS="294" WIDTH="43" HEIGHT="13" WC="0.87" CONTENT="37.39"/>
						</TextLine>
					</TextBlock>
					<TextBlock ID="block_7" HPOS="24" VPOS="328" WIDTH="188" HEIGHT="16">
						<TextLine ID="line_9" HPOS="24" VPOS="328" WIDTH="188" HEIGHT="16">
							<String ID="string_33" HPOS="24" VPOS="328" WIDTH="45" HEIGHT="13" WC="0.93" CONTENT="Thank"/><SP WIDTH="6" VPOS="328" HPOS="69"/>
							<String ID="string_34" HPOS="75" VPOS="331" WIDTH="31" HEIGHT="13" WC="0.95" CONTENT="you,"/><SP WIDTH="7" VPOS="331" HPOS="106"/>
							<String ID="string_35" HPOS="113" VPOS="328" WIDTH="47" HEIGHT="13" WC="0.78" CONTENT="“come"/><SP WIDTH="5" VPOS="328" HPOS="160"/>
							<String ID="string_36" HPOS="165" VPOS="328" WIDTH="47" HEIGHT="16" WC="0.66" CONTENT="again”"/>
						</TextLine>
					</TextBlock>
				</ComposedBlock>
			</PrintSpace>
		</Page>
		<Page WIDTH="380" HEIGHT="380" PHYSICAL_IMG_NR="1" ID="page_1">
			<PrintSpace HPOS="0" VPOS="0" WIDTH="380" HEIGHT="380">
			</PrintSpace>
		</Page>
		<Page WIDTH="380" HEIGHT="380" PHYSICAL_IMG_NR="2" ID="page_2">
			<PrintSpace HPOS="0" VPOS="0" WIDTH="380" HEIGHT="380">
				<ComposedBlock ID="cblock_0" HPOS="24" VPOS="24" WIDTH="275" HEIGHT="326">
					<TextBlock ID="block_0" HPOS="24" VPOS="24" WIDTH="192" HEIGHT="16">
						<TextLine ID="line_0" HPOS="24" VPOS="24" WIDTH="192" HEIGHT="16">
							<String ID="string_0" HPOS="24" VPOS="24" WIDTH="83" HEIGHT="16" WC="0.96" CONTENT="Harbour"/><SP WIDTH="13" VPOS="24" HPOS="107"/>
							<String ID="string_1" HPOS="120" VPOS="24" WIDTH="96" HEIGHT="16" WC="0.96" CONTENT="Hardware"/>
						</TextLine>
					</TextBlock>
					<TextBlock ID="block_1" HPOS="24" VPOS="57" WIDTH="145" HEIGHT="17">
						<TextLine ID="line_1" HPOS="24" VPOS="57" WIDTH="145" HEIGHT="17">
							<String ID="string_2" HPOS="24" VPOS="57" WIDTH="23" HEIGHT="17" WC="0.94" CONTENT="41"/><SP WIDTH="13" VPOS="57" HPOS="47"/>
							<String ID="string_3" HPOS="60" VPOS="57" WIDTH="47" HEIGHT="17" WC="0.94" CONTENT="Mill"/><SP WIDTH="14" VPOS="57" HPOS="107"/>
							<String ID="string_4" HPOS="121" VPOS="58" WIDTH="48" HEIGHT="16" WC="0.96" CONTENT="Lane"/>
						</TextLine>
					</TextBlock>
					<TextBlock ID="block_2" HPOS="24" VPOS="91" WIDTH="264" HEIGHT="51">
						<TextLine ID="line_2" HPOS="24" VPOS="91" WIDTH="264" HEIGHT="17">
							<String ID="string_5" HPOS="24" VPOS="92" WIDTH="47" HEIGHT="16" WC="0.96" CONTENT="Date"/><SP WIDTH="15" VPOS="92" HPOS="71"/>
							<String ID="string_6" HPOS="86" VPOS="91" WIDTH="119" HEIGHT="17" WC="0.93" CONTENT="18/03/2024"/><SP WIDTH="12" VPOS="91" HPOS="205"/>
							<String ID="string_7" HPOS="217" VPOS="91" WIDTH="46" HEIGHT="17" WC="0.96" CONTENT="Till"/><SP WIDTH="15" VPOS="91" HPOS="263"/>
							<String ID="string_8" HPOS="278" VPOS="91" WIDTH="10" HEIGHT="17" WC="0.96" CONTENT="2"/>
						</TextLine>
						<TextLine ID="line_3" HPOS="26" VPOS="125" WIDTH="202" HEIGHT="17">
							<String ID="string_9" HPOS="26" VPOS="125" WIDTH="9" HEIGHT="17" WC="0.75" CONTENT="1"/><SP WIDTH="14" VPOS="125" HPOS="35"/>
							<String ID="string_10" HPOS="49" VPOS="130" WIDTH="10" HEIGHT="11" WC="0.75" CONTENT="x"/><SP WIDTH="13" VPOS="130" HPOS="59"/>
							<String ID="string_11" HPOS="72" VPOS="125" WIDTH="34" HEIGHT="17" WC="0.96" CONTENT="Oat"/><SP WIDTH="14" VPOS="125" HPOS="106"/>
							<String ID="string_12" HPOS="120" VPOS="125" WIDTH="48" HEIGHT="17" WC="0.96" CONTENT="milk"/><SP WIDTH="14" VPOS="125" HPOS="168"/>
							<String ID="string_13" HPOS="182" VPOS="125" WIDTH="46" HEIGHT="17" WC="0.92" CONTENT="5.32"/>
						</TextLine>
					</TextBlock>
					<TextBlock ID="block_3" HPOS="25" VPOS="159" WIDTH="263" HEIGHT="54">
						<TextLine ID="line_4" HPOS="26" VPOS="159" WIDTH="262" HEIGHT="21">
							<String ID="string_14" HPOS="26" VPOS="160" WIDTH="9" HEIGHT="16" WC="0.84" CONTENT="1"/><SP WIDTH="14" VPOS="160" HPOS="35"/>
							<String ID="string_15" HPOS="49" VPOS="164" WIDTH="10" HEIGHT="12" WC="0.84" CONTENT="x"/><SP WIDTH="13" VPOS="164" HPOS="59"/>
							<String ID="string_16" HPOS="72" VPOS="160" WIDTH="83" HEIGHT="20" WC="0.96" CONTENT="Masking"/><SP WIDTH="15" VPOS="160" HPOS="155"/>
							<String ID="string_17" HPOS="170" VPOS="161" WIDTH="47" HEIGHT="18" WC="0.95" CONTENT="tape"/><SP WIDTH="14" VPOS="161" HPOS="217"/>
							<String ID="string_18" HPOS="231" VPOS="159" WIDTH="57" HEIGHT="17" WC="0.95" CONTENT="12.20"/>
						</TextLine>
						<TextLine ID="line_5" HPOS="25" VPOS="193" WIDTH="227" HEIGHT="20">
							<String ID="string_19" HPOS="25" VPOS="193" WIDTH="10" HEIGHT="17" WC="0.54" CONTENT="2"/><SP WIDTH="14" VPOS="193" HPOS="35"/>
							<String ID="string_20" HPOS="49" VPOS="198" WIDTH="10" HEIGHT="11" WC="0.54" CONTENT="x"/><SP WIDTH="14" VPOS="198" HPOS="59"/>
							<String ID="string_21" HPOS="73" VPOS="194" WIDTH="57" HEIGHT="19" WC="0.96" CONTENT="Light"/><SP WIDTH="15" VPOS="194" HPOS="130"/>
							<String ID="string_22" HPOS="145" VPOS="193" WIDTH="47" HEIGHT="17" WC="0.96" CONTENT="bulb"/><SP WIDTH="13" VPOS="193" HPOS="192"/>
							<String ID="string_23" HPOS="205" VPOS="193" WIDTH="47" HEIGHT="17" WC="0.96" CONTENT="6.73"/>
						</TextLine>
					</TextBlock>
					<TextBlock ID="block_4" HPOS="24" VPOS="227" WIDTH="216" HEIGHT="21">
						<TextLine ID="line_6" HPOS="24" VPOS="227" WIDTH="216" HEIGHT="21">
							<String ID="string_24" HPOS="24" VPOS="228" WIDTH="11" HEIGHT="15" WC="0.83" CONTENT="4"/><SP WIDTH="14" VPOS="228" HPOS="35"/>
							<String ID="string_25" HPOS="49" VPOS="232" WIDTH="10" HEIGHT="11" WC="0.83" CONTENT="x"/><SP WIDTH="13" VPOS="232" HPOS="59"/>
							<String ID="string_26" HPOS="72" VPOS="227" WIDTH="35" HEIGHT="21" WC="0.95" CONTENT="Rye"/><SP WIDTH="14" VPOS="227" HPOS="107"/>
							<String ID="string_27" HPOS="121" VPOS="228" WIDTH="59" HEIGHT="16" WC="0.95" CONTENT="bread"/><SP WIDTH="14" VPOS="228" HPOS="180"/>
							<String ID="string_28" HPOS="194" VPOS="227" WIDTH="46" HEIGHT="17" WC="0.96" CONTENT="3.75"/>
						</TextLine>
					</TextBlock>
					<TextBlock ID="block_5" HPOS="24" VPOS="261" WIDTH="228" HEIGHT="51">
						<TextLine ID="line_7" HPOS="26" VPOS="261" WIDTH="226" HEIGHT="20">
							<String ID="string_29" HPOS="26" VPOS="261" WIDTH="9" HEIGHT="17" WC="0.91" CONTENT="1"/><SP WIDTH="14" VPOS="261" HPOS="35"/>
							<String ID="string_30" HPOS="49" VPOS="266" WIDTH="10" HEIGHT="11" WC="0.91" CONTENT="x"/><SP WIDTH="13" VPOS="266" HPOS="59"/>
							<String ID="string_31" HPOS="72" VPOS="261" WIDTH="47" HEIGHT="17" WC="0.95" CONTENT="Dish"/><SP WIDTH="15" VPOS="261" HPOS="119"/>
							<String ID="string_32" HPOS="134" VPOS="265" WIDTH="47" HEIGHT="16" WC="0.96" CONTENT="soap"/><SP WIDTH="14" VPOS="265" HPOS="181"/>
							<String ID="string_33" HPOS="195" VPOS="261" WIDTH="57" HEIGHT="17" WC="0.94" CONTENT="12.49"/>
						</TextLine>
						<TextLine ID="line_8" HPOS="24" VPOS="295" WIDTH="132" HEIGHT="17">
							<String ID="string_34" HPOS="24" VPOS="295" WIDTH="59" HEIGHT="17" WC="0.95" CONTENT="TOTAL"/><SP WIDTH="13" VPOS="295" HPOS="83"/>
							<String ID="string_35" HPOS="96" VPOS="295" WIDTH="60" HEIGHT="17" WC="0.96" CONTENT="40.49"/>
						</TextLine>
					</TextBlock>
					<TextBlock ID="block_6" HPOS="24" VPOS="329" WIDTH="275" HEIGHT="21">
						<TextLine ID="line_9" HPOS="24" VPOS="329" WIDTH="275" HEIGHT="21">
							<String ID="string_36" HPOS="24" VPOS="329" WIDTH="60" HEIGHT="17" WC="0.96" CONTENT="Thank"/><SP WIDTH="13" VPOS="329" HPOS="84"/>
							<String ID="string_37" HPOS="97" VPOS="333" WIDTH="43" HEIGHT="17" WC="0.96" CONTENT="you,"/><SP WIDTH="19" VPOS="333" HPOS="140"/>
							<String ID="string_38" HPOS="159" VPOS="330" WIDTH="57" HEIGHT="16" WC="0.95" CONTENT="“come"/><SP WIDTH="14" VPOS="330" HPOS="216"/>
							<String ID="string_39" HPOS="230" VPOS="330" WIDTH="69" HEIGHT="20" WC="0.91" CONTENT="again”"/>
						</TextLine>
					</TextBlock>
				</ComposedBlock>
			</PrintSpace>
		</Page>
	</Layout>
</alto>
